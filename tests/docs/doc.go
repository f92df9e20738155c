// Package docs holds the manual to the code: its links, its table of limits and its map of packages.
package docs
