package page

import "net/http"

func New(a, b string) http.Handler { return nil }
