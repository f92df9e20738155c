package text

import (
	"iter"
	"strings"
	"unicode"
)

// Some tokens are spelt like words but are the same in every language. A model would
// translate them by chance ("2 TB" is no disease), so they may only be copied.

// units are symbols wherever they stand, and shortUnits only after a number.
const (
	units list = " km cm mm nm µm μm km² m² cm² m³ cm³ kg mg µg μg ml mL cl dl kB KB MB GB KiB MiB GiB TiB Mb Gb kbps Mbps Gbps " +
		"Hz kHz MHz GHz kW MW GW Wh kWh MWh GWh mAh mA kV mV kJ kcal kPa hPa MPa dB mph rpm dpi ppm px ºC ºF "
	shortUnits list = " m g t l L s h d ms ns µs min K V W J N B TB PB Pa Nm cal mol psi ft yd oz lb lbs gal pt fps k M "
)

// currencies are ISO 4217 codes; those of wordCurrencies also spell words, and count only beside a number.
const (
	currencies list = " USD EUR GBP JPY CNY CHF CAD AUD NZD MXN ARS BRL CLP UYU PYG VES CRC GTQ HNL NIO DOP PAB INR RUB UAH KRW HKD " +
		"SGD TWD THB IDR MYR VND PKR BDT SEK NOK DKK ISK PLN CZK HUF BGN RSD ZAR NGN KES EGP DZD TND XOF XAF ILS AED QAR KWD BTC "
	wordCurrencies list = " COP PEN BOB CUP TRY ALL TOP MAD GEL SOS RON SAR PHP "
)

// honorifics are the keys of the titles that a person's name follows.
const honorifics list = " mr. mrs. ms. dr. prof. mr mrs ms dr miss sir sr. sra. srta. dra. sr sra señor señora señorita don doña m. mme mlle herr frau "

// articles come before a noun, and seldom before a name.
const articles list = " the a an el la las los una del "

// markKept finds the unit symbols, currency codes and people's names of the sentence.
func (s *Sentence) markKept() {
	for i := range s.Tokens {
		if token := &s.Tokens[i]; token.Kind == Word {
			token.Kept = s.isUnit(i) || token.Case != Lower && s.isCurrencyCode(i)
		}
	}
}

func (s *Sentence) kindAt(i int) Kind {
	if i < 0 || i >= s.whole {
		return Stop
	}
	return s.Tokens[i].Kind
}

func (s *Sentence) isUnit(i int) bool {
	const longest = 5
	word := s.Spelling(i)
	switch {
	case len(word) > longest:
		return false
	case s.kindAt(i-1) == Number:
		return units.has(word) || shortUnits.has(word) || s.language.units.has(word) || s.isAmbiguousUnit(i)
	case s.kindAt(i-1) == Symbol && s.Tokens[i-1].End == s.Tokens[i].Start: // °C, km/h
		sign := s.Spelling(i - 1)
		if sign == "°" && len(word) == 1 || sign == "/" && i > 1 && s.Tokens[i-2].Kept && shortUnits.has(word) {
			return true
		}
	}
	// Most short words end in a vowel, which saves the search.
	return strings.IndexByte("aeiouyn", word[len(word)-1]) < 0 && units.has(word)
}

// isAmbiguousUnit tells hectares and amperes from a verb and an article.
func (s *Sentence) isAmbiguousUnit(i int) bool {
	if word := s.Spelling(i); word != "ha" && word != "A" {
		return false
	}
	return s.kindAt(i+1) != Word && s.kindAt(i+1) != Number || list(" de y en of and ").has(s.Spelling(i+1))
}

func (s *Sentence) isCurrencyCode(i int) bool {
	word := s.Spelling(i)
	if len(word) <= 3 && byteAt(s.Text, s.Tokens[i].End) == '$' { // US$, R$
		return true
	}
	return len(word) == 3 && s.Tokens[i].Case == Upper &&
		(currencies.has(word) || wordCurrencies.has(word) && (s.kindAt(i-1) == Number || s.kindAt(i+1) == Number))
}

// markNames keeps given names, and the capitalised words that follow one or a title: Mr. Bush, Rosa Blanco.
func (s *Sentence) markNames() {
	left := 0 // how many more words may be surnames
	for i := range s.Tokens {
		token, surnames := &s.Tokens[i], 3
		if s.language.capitalNouns || s.Case == Title {
			surnames = 1
		}
		switch {
		case token.Kind != Word:
			left = 0
		case s.isCapitalised(i+1) && honorifics.has(view(s.Key(i))) && !s.isOffice(i):
			left = surnames
		case !s.isCapitalised(i):
			left = 0
		case left > 0 && !s.language.alwaysCapital.has(view(s.Key(i))):
			token.Kept, left = true, left-1
		case s.isGivenName(i):
			token.Kept, left = true, surnames
		default:
			left = 0
		}
	}
}

// isOffice reports a title that no name follows: "Mr President", "seiner Frau Blumen".
func (s *Sentence) isOffice(title int) bool {
	const offices list = " president presidente presidenta präsident präsidentin minister ministro kommissar kommissarin chairman speaker doktor professor " //nolint:misspell // Spanish
	const determiners list = " die der eine einer meine meiner deine deiner seine seiner ihre ihrer diese dieser "
	return offices.has(view(s.Key(title+1))) || s.language.capitalNouns && title > 0 && determiners.has(view(s.Folded(title-1)))
}

func (s *Sentence) isCapitalised(i int) bool {
	return s.kindAt(i) == Word && (s.Tokens[i].Case == Title || s.Tokens[i].Case == Mixed)
}

func (s *Sentence) isGivenName(i int) bool {
	word := s.Spelling(i)
	if len(word) < 3 || i > 0 && list(" san santa santo st. saint ").has(view(s.Key(i-1))) { // these have translations
		return false
	}
	if givenNames.has(word) {
		return true
	}
	// "La Casa Blanca" names no one.
	if s.Case == Title || !wordNames.has(word) || i > 0 && (s.isArticle(i-1) || s.isCapitalised(i-1) && !s.Tokens[i-1].Initial) {
		return false
	}
	if !s.Tokens[i].Initial {
		return !s.language.capitalNouns && !s.isCapitalised(i-1) || s.isCapitalised(i+1)
	}
	return s.isCapitalised(i+1) && !givenNames.has(s.Spelling(i+1)) && (word != "Will" || s.Spelling(s.whole-1) != "?")
}

func (s *Sentence) isArticle(i int) bool {
	key := view(s.Key(i))
	return articles.has(key) && (key != "a" || s.language == &english)
}

// InsideName reports whether token i goes on with a person's name or a phrase in a foreign script, whose words keep their order.
func (s *Sentence) InsideName(i int) bool {
	return s.isCapitalised(i) && s.isCapitalised(i-1) && s.Tokens[i].Kept && s.Tokens[i-1].Kept || s.isForeign(i) && s.isForeign(i-1)
}

func (s *Sentence) isForeign(i int) bool {
	if kind := s.kindAt(i); !s.language.latin || kind != Word && kind != Unspaced {
		return false
	}
	return !unicode.Is(unicode.Latin, firstRune(s.Spelling(i)))
}

// MayGuess reports whether token i is not marked as a name, so that a translation may be guessed from its letters.
// Where any noun or any first word has a capital, a second capital beside it tells a name.
func (s *Sentence) MayGuess(i int) bool {
	token := &s.Tokens[i]
	switch {
	case token.Kind != Word || s.IsName(i):
		return false
	case token.Case != Title || i >= s.whole:
		return true
	case token.Initial:
		return s.language.capitalNouns || !s.isCapitalised(i+1)
	}
	return !s.isCapitalised(i+1) && (!s.isCapitalised(i-1) || s.Tokens[i-1].Initial)
}

// IsCommon reports a word whose capital is its language's way with ordinary words: English "Italian",
// or a German noun, which shows itself by its length or by the article or adjective before it.
func (s *Sentence) IsCommon(i int) bool {
	const longName = 12
	const determiners, endings list = " das ein kein im am vom zum zur beim ins ", " er en em es "
	switch {
	case s.Tokens[i].Case != Title || s.Tokens[i].Kept:
		return false
	case !s.language.capitalNouns:
		return s.isAlwaysCapital(i)
	case s.isCapitalised(i+1) || s.isCapitalised(i-1) && !s.Tokens[i-1].Initial:
		return false
	case len(s.Key(i)) > longName:
		return true
	case s.kindAt(i-1) != Word || i >= s.whole:
		return false
	}
	before := view(s.Folded(i - 1))
	return determiners.has(before) || endings.has(before[max(0, len(before)-2):]) || strings.HasSuffix(before, "e")
}

// CapitalisesNouns reports whether a language gives a capital to every noun.
func CapitalisesNouns(tag string) bool { return languageOf(tag).capitalNouns }

// GivenNames yields the names that are kept wherever they have a capital.
func GivenNames() iter.Seq[string] { return strings.FieldsSeq(string(givenNames)) }

// givenNames are common in the shipped languages, and no word in any of them.
const givenNames list = " Aaron Adam Adrián Adriana Agustín Alan Albert Alberto Alejandra Alejandro Alex Alexander Alfonso Alfredo " +
	"Alice Alicia Álvaro Amanda Amy Ana Andrea Andreas Andrés Andrew Andy Ángela Angela Ann Anna Anne Anthony Antoine Antonia " +
	"Antonio Arthur Arturo Barbara Beatriz Benjamin Bernard Betty Bob Brian Bruce Camila Carl Carla Carlos Carmen Caroline " +
	"Catalina Catherine Cecilia César Charles Charlie Charlotte Chris Christine Christopher Claire Claudia Cristina Daniel " +
	"Daniela David Dennis Diana Diego Donald Dorothy Eduardo Edward Elena Elisa Elizabeth Emilio Emily Emma Enrique Eric " +
	"Ernesto Esteban Eva Federico Felipe Fernanda Fernando Francisco François Fred Friedrich Gabriel Gabriela Gary George " +
	"Gonzalo Greg Guillermo Gustavo Hannah Hans Harry Héctor Helen Henri Henry Hugo Ignacio Inés Irene Isabel Iván Jack " +
	"Jacob Jacques Jaime James Jane Jason Javier Jeff Jennifer Jessica Jim Joaquín Joe Johann John Jonathan Jorge José Josefa " +
	"Joseph Joshua Juan Juana Julia Julián Julie Karen Karl Kate Kevin Klaus Larry Laura Leonardo Lisa Lola Lorenzo Louis " +
	"Lucas Lucía Lucy Luis Luisa Luke Manuel Manuela Marcelo Margaret María Maria Mariana Marie Mario Marta Martha Martin " +
	"Martín Mary Mateo Matthew Michael Michel Michelle Miguel Mike Mónica Nancy Natalia Nicholas Nicolas Nicolás Nicole " +
	"Olivia Óscar Pablo Paco Patricia Patrick Paul Paula Pedro Pepe Peter Philip Philippe Rachel Rafael Ramón Raquel Raúl " +
	"Rebecca Ricardo Richard Robert Roberto Rodrigo Roger Ronald Rubén Ruth Ryan Sam Samuel Sandra Sara Sarah Scott " +
	"Sebastián Sergio Silvia Simon Sofía Sonia Sophie Stefan Stephen Steve Steven Susan Susana Teresa Thomas Tim Tom Tomás " +
	"Tony Valentina Verónica Vicente Víctor Walter William Wolfgang Yolanda "

// wordNames are given names that are words too, so that only a capital tells them.
const wordNames list = " Alba Amparo Ángel Aurora Bill Blanca Carol Clara Consuelo Dolores Esperanza Estrella Frank Gloria Grace " +
	"Julio Linda Marco Marcos Margarita Mark Mercedes Nieves Paloma Pierre Pilar Rocío Rosa Rosario Rose Soledad Victoria Will "
