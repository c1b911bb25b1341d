package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/hookcert/hookcert/simulator"
)

// Format is the version of a stored record.
const Format = 1

// factTypes holds a value of each type of fact. A fact is stored under the name of its type.
var factTypes = []any{
	Joined{}, Opened{}, Sent{}, Answered{}, GaveUp{}, BroughtDown{}, Told{}, Recalled{}, Read{}, Followed{}, Decided{},
	MayLeaveReversal{}, Met{}, After{}, OnlyAdvises{}, RowDoubted{}, Remarked{}, Reviewed{}, Expected{}, Step{},
	Uncalled{},
}

type plainRecord Record

type storedRecord struct {
	Format int
	plainRecord
	Facts []map[string]json.RawMessage
}

// MarshalJSON stores the record. It leaves out signatures and the headers of replies.
func (r Record) MarshalJSON() ([]byte, error) {
	stored := storedRecord{Format: Format, plainRecord: plainRecord(r)}
	for _, fact := range r.Facts {
		text, err := json.Marshal(fact)
		if err != nil {
			return nil, err
		}
		stored.Facts = append(stored.Facts, map[string]json.RawMessage{reflect.TypeOf(fact).Elem().Name(): text})
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads a stored record.
func (r *Record) UnmarshalJSON(text []byte) error {
	var stored storedRecord
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	if stored.Format != Format {
		return fmt.Errorf("the record has format %d, and this hookcert reads format %d", stored.Format, Format)
	}
	*r = Record(stored.plainRecord)
	known := orders{}
	for _, named := range stored.Facts {
		for name, text := range named {
			i := slices.IndexFunc(factTypes, func(t any) bool { return reflect.TypeOf(t).Name() == name })
			if i < 0 {
				return fmt.Errorf("the record has an unknown fact, %q", name)
			}
			fact := reflect.New(reflect.TypeOf(factTypes[i])).Interface()
			if err := json.Unmarshal(text, fact); err != nil {
				return err
			}
			known.link(fact)
			r.Facts = append(r.Facts, fact)
		}
	}
	return nil
}

// orders gives all the facts about one order the same pointer again, which is how the ledger knows an order.
type orders map[string]*simulator.Order

func (known orders) link(fact Fact) {
	switch f := fact.(type) {
	case *Opened:
		f.Order = known.same(f.Order)
	case *Sent:
		f.Event.Order = known.same(f.Event.Order)
	case *Told:
		f.Order = known.same(f.Order)
	case *Recalled:
		f.Event.Order = known.same(f.Event.Order)
	}
}

func (known orders) same(order *simulator.Order) *simulator.Order {
	if order == nil {
		return nil
	}
	key := fmt.Sprint(order.User, order.ID, " ", order.No, " ", order.Transfer().No)
	if known[key] == nil {
		order.Original = known.same(order.Original)
		known[key] = order
	}
	return known[key]
}

type plainAnswer Answered

// storedAnswer puts what can be stored in place of a request's functions and a reply's error.
type storedAnswer struct {
	plainAnswer
	Respelled, TimedOut bool
	Err                 string
}

// MarshalJSON stores the answer.
func (a Answered) MarshalJSON() ([]byte, error) {
	stored := storedAnswer{
		plainAnswer: plainAnswer(a), Respelled: a.Request.HeaderCase != nil, TimedOut: a.Reply.TimedOut(),
	}
	if a.Reply.Err != nil {
		stored.Err = a.Reply.Err.Error()
	}
	stored.Request.Signature, stored.Reply.Err, stored.Reply.Header = "", nil, nil
	stored.Reply.Body, stored.Step.Body = nil, nil
	return json.Marshal(stored)
}

// UnmarshalJSON reads a stored answer.
func (a *Answered) UnmarshalJSON(text []byte) error {
	var stored storedAnswer
	err := json.Unmarshal(text, &stored)
	*a = Answered(stored.plainAnswer)
	a.Step.Body = a.Request.Body
	if stored.Respelled {
		a.Request.HeaderCase = func(name string) string { return name }
	}
	if stored.TimedOut {
		a.Reply.Err = os.ErrDeadlineExceeded
	} else if stored.Err != "" {
		a.Reply.Err = errors.New(stored.Err)
	}
	return err
}
