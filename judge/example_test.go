package judge_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const exampleCatalogue = `
version: 1
problems:
  - id: double
    tests:
      - {name: positive, input: "21", answer: "42"}
      - {name: negative, input: "-4", answer: "-8"}
`

const exampleSource = `package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	fmt.Println(2 * max(n, 0))
}
`

// This judges a Go program on a problem of two tests. To take both from disk,
// use [problems.Load] and [problems.ReadProgram].
func Example() {
	catalogue, err := problems.LoadCatalogueFS(fstest.MapFS{"problems.yaml": {Data: []byte(exampleCatalogue)}}, "problems.yaml")
	if err != nil {
		log.Fatal(err)
	}
	engine, err := judge.New(judge.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	ctx := context.Background()
	job, err := engine.Prepare(ctx, catalogue.Problems[0], nil)
	if err != nil {
		log.Panic(err)
	}
	job.Submission = problems.Program{Name: "double.go", Files: []problems.File{{Name: "double.go", Data: []byte(exampleSource)}}}
	report, err := engine.Judge(ctx, job, nil)
	if err != nil { // The judge failed, which says nothing of the submission.
		log.Panic(err)
	}

	fmt.Println(report.Verdict, report.Score, "of", report.MaxScore)
	for _, test := range report.Tests {
		fmt.Println(test.Name, test.Verdict)
	}
	// Output:
	// WA 50 of 100
	// positive AC
	// negative WA
}
