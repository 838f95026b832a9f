// Package stylesheet holds the CSS that the HTML report and the playground share.
package stylesheet

import _ "embed"

// CSS is the style sheet.
//
//go:embed shared.css
var CSS string
