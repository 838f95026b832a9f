package study

import _ "embed"

// Frames is the guide to choosing a frame.
//
//go:embed frames.txt
var Frames string
