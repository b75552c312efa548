package courseweb

import (
	"strconv"

	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

const rowsPerPage = 100

// paged is one page of a long list. The template "pager" shows its links.
type paged[T any] struct {
	Rows []T
	// First and Last count from 1 among all Total rows.
	First, Last, Total int
	// Previous and Next are empty where there is no such page.
	Previous, Next string
}

// pageOf returns the page that the query's parameter "page" asks for, or the nearest that there is.
func pageOf[T any](x *exchange, all []T) paged[T] {
	count := (len(all) + rowsPerPage - 1) / rowsPerPage
	number := max(1, min(site.ParsePositive(x.R.URL.Query().Get("page")), count))
	start, end := (number-1)*rowsPerPage, min(number*rowsPerPage, len(all))
	p := paged[T]{Rows: all[start:end], First: start + 1, Last: end, Total: len(all)}
	if number > 1 {
		p.Previous = x.withParameter("page", strconv.Itoa(number-1))
	}
	if number < count {
		p.Next = x.withParameter("page", strconv.Itoa(number+1))
	}
	return p
}

// withParameter returns the request's address with one parameter of the query changed.
func (x *exchange) withParameter(name, value string) string {
	query := x.R.URL.Query()
	query.Set(name, value)
	return x.R.URL.EscapedPath() + "?" + query.Encode()
}
