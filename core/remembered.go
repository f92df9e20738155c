package core

// Remembered returns the translation that an adapted model's memory has for a whole text, if it obeys the glossary.
func (t *Translator) Remembered(text string, o Options) (translation string, found bool) {
	if t.memory == nil {
		return "", false
	}
	w := t.acquire(o)
	defer t.release(w)
	found = w.recalled.find(text, o.Glossary)
	return w.recalled.Target, found
}
