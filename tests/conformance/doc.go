// Package conformance holds the decoder to the known answers of other systems.
package conformance
