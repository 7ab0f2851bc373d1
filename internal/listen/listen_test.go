package listen

import (
	"net"
	"slices"
	"testing"
)

func TestListInterfaceIPsStartsWithIPv4Addresses(t *testing.T) {
	t.Parallel()
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	var expectedPrefix []string
	for _, networkInterface := range interfaces {
		addresses, _ := networkInterface.Addrs()
		for _, address := range addresses {
			ip, _, _ := net.ParseCIDR(address.String())
			if networkInterface.Flags&net.FlagRunning != 0 && ip.To4() != nil && ip.IsGlobalUnicast() {
				expectedPrefix = append(expectedPrefix, ip.String())
			}
		}
	}
	if expectedPrefix == nil {
		t.Skip("no running interface has a global unicast IPv4 address")
	}
	if got := listInterfaceIPs(); !slices.Equal(got[:min(len(got), len(expectedPrefix))], expectedPrefix) {
		t.Errorf("got %v, expected it to start with %v", got, expectedPrefix)
	}
}
