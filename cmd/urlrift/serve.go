package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/process"
)

const loopback = "127.0.0.1"

var serveCommand = command{
	name:     "serve",
	summary:  "Serve a playground for the two frames, and print its address.",
	details:  "It logs no input and fetches none. Ctrl-C stops it.",
	examples: []string{"urlrift serve", "urlrift serve --listen 127.0.0.1:0"},
	declare: func(flags *pflag.FlagSet) action {
		listen := flags.String("listen", loopback+":3986",
			"the `ADDRESS` to listen on; a port alone is on "+loopback+", and port 0 is any free one")
		return func(p *process.Process, _ []string) error { return serve(p, *listen) }
	},
}

func serve(p *process.Process, address string) error {
	if _, err := strconv.Atoi(address); err == nil {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("--listen %q is not HOST:PORT", address)
	}
	if host == "" {
		host = loopback
	}
	address = net.JoinHostPort(host, port)
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is already in use; choose another port with --listen", address)
	}
	if err != nil {
		return err
	}

	server := playground.NewServer(host)
	p.EndsOnInterrupt(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = server.Shutdown(ctx) // the process ends either way
	})
	bound := listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		p.Warn("other machines can reach the playground, and it has no login")
	}
	if bound.IP.IsUnspecified() {
		host = loopback
	}
	fmt.Printf("The playground is at http://%s/ (Ctrl-C stops it)\n", net.JoinHostPort(host, strconv.Itoa(bound.Port)))
	return server.Serve(listener)
}
