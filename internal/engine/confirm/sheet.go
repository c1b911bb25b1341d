package confirm

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"
	"golang.org/x/text/width"

	"github.com/hookcert/hookcert/internal/csvfile"
	"github.com/hookcert/hookcert/internal/engine/asked"
	"github.com/hookcert/hookcert/internal/engine/sheets"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	agentUserID    = "agentUserId"
	platformUserID = "platformUserId"
	orderNo        = "orderNo"
	state          = "state"
	balance        = "balance"
	held           = "held"
	warnings       = "warnings"
)

// mostStates is how many states one of a backend's codes may stand for.
const mostStates = 3

var layout = sheets.InEveryLanguage(csvfile.Layout{
	Needed: []string{agentUserID, orderNo, state, balance}, Optional: []string{held, warnings, platformUserID},
	Aliases: map[string]string{"agentOrderNo": orderNo, "status": state}, Name: agentUserID, Amount: balance,
	IDs: []string{agentUserID, platformUserID, orderNo},
})

// WriteSheet writes the sheet that asks the partner of a blind run for its figures. It shows none of the answers,
// and not which check an order was for. It is a workbook if the file's name ends in .xlsx, and otherwise CSV.
func WriteSheet(out io.Writer, name string, report *reports.Report, language wording.Language) error {
	books, err := booksOf(report)
	if err != nil {
		return err
	}
	form := sheets.Form{
		Columns: []string{agentUserID, platformUserID, orderNo, state, balance, held},
		Instructions: []wording.Message{
			wording.Say("sheet-wait"),
			wording.Say("sheet-states"),
			wording.Say("sheet-balances"),
			wording.Say("sheet-unknown"),
		},
	}
	if slices.ContainsFunc(books.Users, func(u asked.User) bool { return u.Warnings.Counted() }) {
		form.Columns = append(form.Columns, warnings)
		form.Instructions = append(form.Instructions, wording.Say("sheet-warnings"))
	}
	for _, user := range books.Users {
		orders := user.Orders
		if orders == nil {
			orders = []asked.Order{{}}
		}
		for _, order := range orders {
			form.Rows = append(form.Rows,
				map[string]string{agentUserID: user.AgentUserID, platformUserID: user.PlatformUserID, orderNo: order.No})
		}
	}
	return form.Table(language).Write(out, name)
}

// figures are what the partner wrote about one user.
type figures struct {
	// row is the user's first, and rows holds that of each order.
	row                     int
	rows                    map[string]int
	balance, held, warnings *decimal.Decimal
	states                  map[string][]simulator.Status
	// asText holds the columns whose figure no spreadsheet can have changed.
	asText map[string]bool
}

// gap says what is missing for the user to be judged, if anything. The user may have no figures at all.
func (f *figures) gap(user asked.User) (none wording.Message) {
	switch id := user.AgentUserID; {
	case user.Balance == nil:
		return wording.Say("confirm-no-opening", id)
	case f == nil:
		return wording.Say("confirm-no-user", id)
	case f.balance == nil:
		return wording.Say("confirm-no-balance", f.row, id)
	case f.held == nil && user.Held != nil:
		return wording.Say("confirm-no-held", f.row, id)
	case f.warnings == nil && user.Warnings.Counted():
		return wording.Say("confirm-no-warnings", f.row, id)
	}
	for _, order := range user.Orders {
		if row, listed := f.rows[order.No]; !listed {
			return wording.Say("confirm-no-order", order.No)
		} else if f.states[order.No] == nil {
			return wording.Say("confirm-no-state", row, order.No)
		}
	}
	return none
}

// readSheet returns the figures by user. It refuses a row that is not this run's, or that contradicts another.
func readSheet(in io.Reader, books asked.Books) (map[string]*figures, error) {
	rows, separator, err := layout().Read(in)
	if err != nil {
		return nil, err
	}
	owners, sheet := map[string]string{}, map[string]*figures{}
	users := map[string]bool{}
	for _, user := range books.Users {
		users[user.AgentUserID] = true
		for _, order := range user.Orders {
			owners[order.No] = user.AgentUserID
		}
	}
	mark := sheets.DecimalMark(rows, separator, balance, held)
	for _, r := range rows {
		id, no := r.Cells[agentUserID], r.Cells[orderNo]
		switch owner, known := owners[no]; {
		case !utf8.ValidString(id + no):
			return nil, r.Errorf("an id is in an old encoding, such as GBK; save the sheet as CSV UTF-8, or as .xlsx")
		case no != "" && !known:
			return nil, r.Errorf("order %.60q is not in this run; use the sheet that was written beside this report. "+
				"If a spreadsheet has changed the id, fill in confirm.xlsx, which keeps ids as text", no)
		case no != "" && id != "" && id != owner:
			return nil, r.Errorf("order %q belongs to the user %q, not to %.60q; if you sort the sheet, sort whole rows",
				no, owner, id)
		case no != "":
			id = owner
		case !users[id]:
			return nil, r.Errorf("the user %.60q is not in this run; remove the row if it is a note or a total", id)
		}
		if sheet[id] == nil {
			sheet[id] = &figures{
				row: r.Line, rows: map[string]int{}, states: map[string][]simulator.Status{},
				asText: map[string]bool{},
			}
		}
		if err := sheet[id].add(r, mark); err != nil {
			return nil, err
		}
	}
	if len(sheet) == 0 {
		return nil, errors.New("the sheet has no rows; use the one that was written beside the report")
	}
	return sheet, nil
}

func (f *figures) add(r csvfile.Row, mark string) (err error) {
	take := func(column string, known **decimal.Decimal,
		read func(csvfile.Row, string, string) (*decimal.Decimal, error)) error {
		figure, err := read(r, column, mark)
		if err == nil && figure != nil && *known != nil && !figure.Equal(**known) {
			return r.Errorf("the user has %s %s here and %s above; write the user's whole %[1]s, not one for each order",
				column, figure, *known)
		}
		f.asText[column] = f.asText[column] || isText(r, column)
		*known = cmp.Or(figure, *known)
		return err
	}
	no := r.Cells[orderNo]
	err = cmp.Or(take(balance, &f.balance, sheets.Balance), take(held, &f.held, sheets.Balance),
		take(warnings, &f.warnings, sheets.Count))
	if err != nil || no == "" {
		return err
	}
	if first, twice := f.rows[no]; twice {
		return r.Errorf("order %q is already on line %d; keep one row", no, first)
	}
	f.rows[no] = r.Line
	f.states[no], err = statesOf(r)
	return err
}

var stateNames = map[string]simulator.Status{
	"PROCESSING": simulator.Processing, "PENDING": simulator.Processing, "SUCCESS": simulator.Success,
	"FAILED": simulator.Failed, "REVERSED": simulator.Reversed, "DEAD": simulator.Dead,
}

func statesOf(r csvfile.Row) (states []simulator.Status, err error) {
	cell := r.Cells[state]
	for word := range strings.FieldsFuncSeq(strings.ToUpper(width.Fold.String(cell)), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c)
	}) {
		if status, known := stateNames[word]; known && !slices.Contains(states, status) {
			states = append(states, status)
		} else if !known && word != "OR" {
			return nil, r.Errorf(
				"state is %.40q; write PROCESSING, SUCCESS, FAILED, REVERSED or DEAD, or nothing if you have no such order", cell)
		}
	}
	if len(states) > mostStates ||
		slices.Contains(states, simulator.Success) && slices.Contains(states, simulator.Failed) {
		return nil, r.Errorf("state is %.60q, which does not say what became of the order; write the one state that it is in",
			cell)
	}
	return states, nil
}
