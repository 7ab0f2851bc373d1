package session

// SetPlayerNames records the names of X and of O in the current game.
func (s *Session) SetPlayerNames(names [2]string) {
	header := s.tree.Header()
	header.PlayerNames = names
	s.tree = s.tree.WithHeader(header)
}
