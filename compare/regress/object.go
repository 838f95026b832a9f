package regress

import (
	"encoding/base64"
	"fmt"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// An object is JSON whose keys stay in the order in which they are added, which
// keeps baselines easy to review.
type object []byte

func (o *object) raw(key string, value []byte) { *o = fmt.Appendf(*o, ",%q:%s", key, value) }

func (o *object) text(key string, v compare.Value) {
	value, _ := v.MarshalJSON() // it cannot fail
	o.raw(key, value)
}

func (o *object) exactText(key string, v compare.Value) {
	if o.text(key, v); !utf8.ValidString(v.Text) {
		o.text(key+"_base64", Some(base64.StdEncoding.EncodeToString([]byte(v.Text))))
	}
}

func (o *object) close() []byte { return fmt.Appendf(nil, "{%s}", (*o)[1:]) }

// asJSONHasIt puts U+FFFD for each byte that is not UTF-8.
func asJSONHasIt(v compare.Value) compare.Value {
	if !utf8.ValidString(v.Text) {
		v.Text = string([]rune(v.Text))
	}
	return v
}
