// Package listen has what the SSH server and the web server share: opening a TCP port, finding the addresses at which
// a guest can reach it, and limiting the number of connections.
package listen

import (
	"errors"
	"fmt"
	"net"
	"slices"
)

// TCP listens on address. If that fails, the error suggests another value for the flag flagName.
func TCP(address, flagName string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if opErr, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("can't listen on %s (%w): give %s another port, or omit the flag",
			address, opErr.Err, flagName)
	}
	return listener, err
}

// Address returns the address of a listener that [TCP] returned.
func Address(listener net.Listener) *net.TCPAddr {
	return listener.Addr().(*net.TCPAddr) //nolint:errcheck // a TCP listener has a TCP address
}

// ReachableIPs returns the IP addresses at which listener accepts connections, the most likely to work first.
// For a listener on all interfaces, that is loopback only if the computer is on no network.
func ReachableIPs(listener net.Listener) []string {
	if ip := Address(listener).IP; !ip.IsUnspecified() {
		return []string{ip.String()}
	}
	if interfaceIPs := listInterfaceIPs(); len(interfaceIPs) > 0 {
		return interfaceIPs
	}
	return []string{"127.0.0.1"}
}

// listInterfaceIPs returns the global unicast addresses of the running network interfaces, IPv4 before IPv6.
func listInterfaceIPs() []string {
	var ipv4Addresses, ipv6Addresses []string
	interfaces, _ := net.Interfaces() // If the interfaces cannot be listed, the result is empty.
	for _, networkInterface := range interfaces {
		addresses, _ := networkInterface.Addrs()
		for _, address := range addresses {
			switch network, ok := address.(*net.IPNet); {
			case !ok || networkInterface.Flags&net.FlagRunning == 0 || !network.IP.IsGlobalUnicast():
			case network.IP.To4() != nil:
				ipv4Addresses = append(ipv4Addresses, network.IP.String())
			default:
				ipv6Addresses = append(ipv6Addresses, network.IP.String())
			}
		}
	}
	return slices.Concat(ipv4Addresses, ipv6Addresses)
}
