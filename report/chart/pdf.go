//go:build !minimal

package chart

import (
	"io"

	"gonum.org/v1/plot/vg/vgpdf"
)

func (l *layout) writePDF(w io.Writer) error {
	return l.writeOutlined(w, vgpdf.New(l.width, l.height), "pdf")
}
