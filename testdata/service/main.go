// Service is the example of docs/tasks/service.md. It checks each of its arguments.
package main

import (
	"fmt"
	"os"

	"github.com/urlrift/urlrift/compare"
)

func main() {
	for _, input := range os.Args[1:] {
		u, err := compare.Unambiguous(input, nil)
		if err != nil {
			fmt.Println("reject:", err)
			continue
		}
		fmt.Println("use:", u.String())
	}
}
