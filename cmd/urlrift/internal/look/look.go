// Package look is the style sheet that the HTML report and the playground share.
package look

import _ "embed"

// CSS is the style sheet.
//
//go:embed look.css
var CSS string
