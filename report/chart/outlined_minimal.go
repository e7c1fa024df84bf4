//go:build minimal

package chart

import (
	"fmt"
	"io"
)

// The build tag is gonum/plot's own. The static site uses it, to be smaller.
func (*layout) writeOutlined(_ io.Writer, format string) error {
	return fmt.Errorf("this build writes plots as .svg, and not as .%s", format)
}
