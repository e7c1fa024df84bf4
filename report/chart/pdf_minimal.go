//go:build minimal

package chart

import (
	"errors"
	"io"
)

// The build tag is gonum/plot's own. The static site uses it, to be smaller.
func (*layout) writePDF(io.Writer) error {
	return errors.New("this build writes plots as .svg or .png, and not as .pdf")
}
