/** A stretch of the input or of the translation, in UTF-16 code units, as `String.slice` takes it. */
export interface Span {
  start: number;
  end: number;
}

export interface Alternative {
  text: string;
  score: number;
  features: Record<string, number>;
}

/** A word of the translation, and the words of the input that it comes from. */
export interface Link {
  source: Span;
  target: Span;
}

/** A rule that was used, with those that fill its gaps. */
export interface Derivation {
  rule: string;
  kind: 'rule' | 'glue' | 'swap' | 'copy' | 'guess' | 'glossary' | 'memory';
  score: number;
  source: Span;
  /** The words that it reads, in that order, if the model reorders its source. */
  words?: Span[];
  children: Derivation[];
}

export interface ExplainedSentence {
  source: Span;
  target: Span;
  score: number;
  /** Distinct, and best first: the first is the translation. */
  alternatives: Alternative[];
  alignment: Link[];
  derivation: Derivation;
}

export interface Explanation {
  translation: string;
  sentences: ExplainedSentence[];
  /** The weight of each feature. */
  weights: Record<string, number>;
}
