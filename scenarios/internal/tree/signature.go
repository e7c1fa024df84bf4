package tree

import "encoding/binary"

// Signature is the same only for nodes that say the same at the same positions, all the way down.
// It leaves out their comments and style.
func (n *Node) Signature() string { return string(n.appendSignature(make([]byte, 0, 512))) }

func (n *Node) appendSignature(signature []byte) []byte {
	overrides := 0
	if n.Overrides {
		overrides = 1
	}
	numbers := [...]int{
		int(n.Shape), overrides, n.At.Line, n.At.Column, len(n.At.File), len(n.Text), len(n.Keys), len(n.Items),
	}
	for _, number := range numbers {
		signature = binary.AppendVarint(signature, int64(number))
	}
	signature = append(signature, n.At.File...)
	signature = append(signature, n.Text...)
	for _, key := range n.Keys {
		signature = key.appendSignature(signature)
	}
	for _, item := range n.Items {
		signature = item.appendSignature(signature)
	}
	return signature
}
