package suites_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

func ExampleRun() {
	// Your own http.Handler goes here.
	receiver, err := reference.New(reference.Options{Secret: "example-secret-1", Defects: []string{"nonce-optional"}})
	if err != nil {
		log.Fatal(err)
	}
	defer receiver.Close()
	server := httptest.NewServer(receiver)
	defer server.Close()

	config := target.New(server.URL+"/webhook", "example-secret-1")
	config.Only = []string{"nonce.reused", "nonce.absent"}
	report, err := suites.Run(context.Background(), config)
	if err != nil {
		log.Fatal(err)
	}
	for _, check := range report.Checks {
		fmt.Println(check.ID, check.Status)
	}
	fmt.Println("verdict:", report.Verdict)
	// Output:
	// nonce.reused pass
	// nonce.absent fail
	// verdict: fail
}
