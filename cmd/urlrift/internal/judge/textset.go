package judge

// A role is a bit, one of the three lowest, that says how a text has been seen. Roles can be combined.
type role uint64

const roleBits = 7

// A textSet remembers in which roles each text has been seen. A slot has 61 bits of the text's hash and 3
// bits of roles, which takes less than half the memory of a Go map. The set is split into shards, so that
// growing copies little at a time.
type textSet [256]shard

// A shard is a table with linear probing, in which 0 is a free slot.
type shard struct {
	slots []uint64
	used  int
}

// add records a role for the text with this hash, and returns the roles that the text had before.
func (s *textSet) add(hash uint64, as role) role {
	table := &s[hash>>56]
	if 8*table.used >= 7*len(table.slots) {
		table.grow()
	}
	slot := table.find(hash)
	if *slot == 0 {
		table.used++
	}
	before := role(*slot & roleBits)
	*slot = hash&^roleBits | uint64(before|as)
	return before
}

func (t *shard) find(hash uint64) *uint64 {
	hash &^= roleBits
	i := int(hash >> 3 % uint64(len(t.slots)))
	for t.slots[i] != 0 && t.slots[i]&^roleBits != hash {
		i++
		if i == len(t.slots) {
			i = 0
		}
	}
	return &t.slots[i]
}

func (t *shard) grow() {
	old := t.slots
	t.slots = make([]uint64, 16+len(old)+len(old)/4)
	for _, slot := range old {
		if slot != 0 {
			*t.find(slot) = slot
		}
	}
}
