// Package version holds the release version of the programs.
package version

// Release is the version that the programs report, and the latest one in CHANGELOG.md.
const Release = "1.2.0"
