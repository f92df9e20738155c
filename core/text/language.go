package text

import (
	"strings"
	"unsafe"
)

// A language holds the conventions of writing that differ between languages.
type language struct {
	// Abbreviations, in lower case and without their last dot.
	leading  list // more always follows: Mr.
	trailing list // may end a sentence: etc.
	counting list // only before a number: No.

	clitics  list
	elisions list
	suffixes list // of numbers
	units    list // symbols that are words in other languages
	minor    list // words that a title leaves in lower case
	cased    list // words whose capitals change their meaning
	// labels are words after which a number is a name and not an amount.
	labels list
	// alwaysCapital are the words and endings whose capital does not make a name.
	alwaysCapital, capitalEndings list

	agree   func([]piece) []piece // may be nil
	respell func(word []byte)     // gives a word its standard spelling in place; may be nil

	quotes        [4]string // opening and closing, then the same inside a quotation
	decimal       byte      // 0 if not known
	thousands     string
	beforeHigh    string // the space before ? ! ; :
	percent       string // the sign as it follows a number; empty to follow the source
	hourMark      string // between hours and minutes, if not a colon
	inverted      bool   // opens questions and exclamations with ¿ and ¡
	capitalNouns  bool
	dotOrdinals   bool // 3. Mai
	openCompounds bool // Ein- und Ausgang
	enclitics     bool // dis-moi
	fewCapitals   bool // la mer du Nord
	unspaced      bool
	latin         bool // words in any other script are foreign
}

// A list is a few words, each between spaces. Unlike a map it costs nothing at start-up.
type list string

func (l list) has(word string) bool {
	if word == "" {
		return false
	}
	for rest := string(l); ; {
		i := strings.Index(rest, word)
		if i < 0 {
			return false
		}
		if i > 0 && rest[i-1] == ' ' && byteAt(rest, i+len(word)) == ' ' {
			return true
		}
		rest = rest[i+1:]
	}
}

// view reads bytes as a string, for as long as they do not change.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// languageOf reads a tag such as es or es-MX.
func languageOf(tag string) *language {
	primary, _, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
	switch strings.ToLower(primary) {
	case "en":
		return &english
	case "es":
		return &spanish
	case "fr":
		return &french
	case "de":
		return &german
	case "ja":
		return &japanese
	case "zh":
		return &chinese
	}
	return &otherLanguage
}

var english = language{
	latin:   true,
	leading: " mr mrs ms messrs dr prof rev hon sen rep gov gen col capt lt sgt maj adm st mt ft vs cf e.g i.e approx dept ",
	trailing: " etc inc ltd corp co bros jr sr ave blvd rd al a.m p.m ph.d " +
		"jan feb apr aug sept oct nov dec ",
	counting: " no nos art fig vol p pp ch sec ca c tel mar jun jul sep ",
	clitics:  " 's 'm 're 've 'll 'd ",
	suffixes: " st nd rd th s ",
	units:    " mi ",
	cased:    " US IT WHO May March Turkey Polish ",
	percent:  "%",
	minor:    " a an the and or but nor of to in on at by for from with as into vs. ",
	labels:   " version versions release section sections chapter article paragraph figure table step item rule v ",
	alwaysCapital: " i monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays " +
		"fridays saturdays sundays january february march april may june july august september october november " +
		"december french dutch greek greeks swiss czech thai welsh arab arabs latin muslim muslims jew jews soviet " +
		"mr. mrs. ms. tv ok id pc ",
	capitalEndings: " an ans ish ese ic ics i is ist ists ism ",
	quotes:         [4]string{`"`, `"`, "'", "'"},
	agree:          agreeInEnglish,
	decimal:        '.',
	thousands:      ",",
}

var spanish = language{
	latin: true,
	leading: " sr sra srta sres sras dr dra dres prof profa lic ing arq dña sto sta gral av avda pza ee ej p.ej " +
		"pág págs núm aprox dpto depto excmo excma ilmo vs cf ",
	trailing:  " etc ud uds vd vds uu ee.uu cía ltda inc hnos jr a.m p.m a.c d.c s.a ",
	counting:  " art cap fig vol p pp no nro tel tfno c ",
	suffixes:  " º ª .º .ª er .er ",
	labels:    " versión versiones sección capítulo artículo apartado figura tabla paso punto ", //nolint:misspell // Spanish
	minor:     " el la los las un una unos unas y e o u ni de del a al en con por para sin sobre que su sus tu tus se ",
	quotes:    [4]string{"«", "»", "“", "”"},
	decimal:   ',',
	thousands: ".",
	inverted:  true,
	agree:     agreeInSpanish,
}

var french = language{
	latin:       true,
	leading:     " mm mme mmes mlle dr pr prof mr mgr st ste av bd boul cf ex env apr vs c.-à-d ",
	trailing:    " etc cie inc jr j.-c janv févr avr juil oct nov déc ",
	counting:    " art chap fig vol p pp no tél ",
	minor:       " le la les l' un une des du de d' et ou à au aux en dans par pour sur avec sans ",
	elisions:    " l d j m t s n c qu jusqu lorsqu puisqu quoiqu ",
	suffixes:    " e er re ère ème ième eme es ers nd nde ",
	labels:      " version versions section chapitre article paragraphe figure tableau étape point ",
	quotes:      [4]string{"«\u00a0", "\u00a0»", "“", "”"},
	decimal:     ',',
	thousands:   "\u00a0",
	beforeHigh:  "\u00a0",
	percent:     "\u00a0%",
	hourMark:    "\u00a0h\u00a0",
	enclitics:   true,
	fewCapitals: true,
	respell:     ligate,
	agree:       agreeInFrench,
}

var german = language{
	latin:         true,
	leading:       " dr prof hr fr mr mrs st bzw ca vgl ggf evtl inkl zzgl bspw sog geb z d u v z.b d.h u.a mio mrd vs ",
	trailing:      " usw etc str chr jh co inc jr ff ",
	counting:      " nr abs art abb bd kap s tel ",
	suffixes:      " er ern ",
	minor:         " der die das den dem des ein eine und oder von vom zu zum zur in im an am auf für mit ",
	labels:        " version abschnitt kapitel artikel absatz abbildung tabelle schritt punkt ",
	quotes:        [4]string{"„", "“", "‚", "‘"},
	decimal:       ',',
	thousands:     ".",
	capitalNouns:  true,
	dotOrdinals:   true,
	openCompounds: true,
	respell:       reform,
	percent:       "\u00a0%",
	agree:         agreeInGerman,
	cased: " Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres Alter Antworten Arbeiten Arm Bitte Ehe Essen Folgen Frage Fragen Gefallen " +
		"Junge Jungen Kosten Leben Liebe Macht Mal Morgen Nutzen Paar Recht Rede Regeln Reise Rennen Schloss Schuld Sorgen Spiele " +
		"Sprachen Stand Stelle Stellen Stimme Stimmen Suche Tat Teile Treffen Unternehmen Vertrauen Wagen Weg Weise Wert Wissen Zahlen ",
}

var (
	japanese      = language{quotes: [4]string{"「", "」", "『", "』"}, unspaced: true}
	chinese       = language{quotes: [4]string{"“", "”", "‘", "’"}, unspaced: true}
	otherLanguage = language{leading: " dr prof mr mrs sr sra st ", trailing: " etc ", quotes: [4]string{`"`, `"`, "'", "'"}}
)

// IsUnspaced reports whether a language is written without spaces between its words.
func IsUnspaced(tag string) bool { return languageOf(tag).unspaced }
