package record

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

func storedAndRead(t *testing.T, facts ...Fact) (read Record, text string) {
	stored, err := json.Marshal(Record{Facts: facts})
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	NewWithT(t).Expect(json.Unmarshal(stored, &read)).To(Succeed())
	return read, string(stored)
}

func TestEveryTypeOfFactCanBeStored(t *testing.T) {
	for _, fact := range factTypes {
		empty := reflect.New(reflect.TypeOf(fact)).Interface()
		read, _ := storedAndRead(t, empty)
		NewWithT(t).Expect(read.Facts).To(ConsistOf(BeAssignableToTypeOf(empty)))
	}
}

func TestAStoredRecordKeepsItsOrdersAndBodiesAndNoSignature(t *testing.T) {
	g, transfer := NewWithT(t), &simulator.Order{ID: 1<<62 + 1, No: "t"}
	event := simulator.NewGenerator(1, "", simulator.DefaultAmounts()).Event(transfer.Reversal(2, "r"), simulator.Success)
	event = event.With("odd", simulator.Raw("[1")).With("inner", simulator.Object{{Name: "id", Value: transfer.ID}})
	request := simulator.NewRequest("secret", simulator.Reply{}.Sent, event.Body())
	read, text := storedAndRead(t, &Opened{Order: transfer}, &Sent{Event: event},
		&Answered{Request: request, Reply: simulator.Reply{Err: os.ErrDeadlineExceeded}})
	sent := read.Facts[1].(*Sent).Event
	g.Expect(sent.Order.Original).To(BeIdenticalTo(read.Facts[0].(*Opened).Order))
	g.Expect(sent.Fields).To(Equal(event.Fields))
	g.Expect(read.Facts[2].(*Answered).Reply.TimedOut()).To(BeTrue())
	g.Expect(text).NotTo(ContainSubstring(request.Signature))
}

func TestANewerRecordIsRefused(t *testing.T) {
	NewWithT(t).Expect(json.Unmarshal([]byte(`{"Format": 2}`), &Record{})).To(MatchError(ContainSubstring("format 2")))
}

func TestALongTimelineStillShowsItsWrongStep(t *testing.T) {
	g := NewWithT(t)
	var timeline Timeline
	for range 10 * mostSteps {
		timeline.Add(Step{Kind: reports.StepDelivery, Body: []byte("{}")})
	}
	g.Expect(timeline.Add(Step{Kind: reports.StepDelivery, Body: []byte("bad"), Wrong: true})).To(Equal(mostSteps))
	shown := timeline.Shown()
	g.Expect(shown).To(HaveLen(mostShown + 1))
	g.Expect([][]byte{shown[0].Body, shown[stepsWithBody].Body, shown[mostShown].Body}).To(Equal([][]byte{[]byte("{}"), nil, []byte("bad")}))
}

func TestADigestKeepsWhatExplainsAWrongBalance(t *testing.T) {
	g := NewWithT(t)
	sent := func(user string) Step {
		return Step{Kind: reports.StepDelivery, User: user, Text: wording.Say("verbatim", user)}
	}
	wrong := Step{Kind: reports.StepReading, User: "ann", Wrong: true}
	digest := Timeline{sent("bob"), sent("ann"), sent("ann"), sent("ann"), wrong}.Digest()
	g.Expect(digest).To(HaveExactElements(HaveField("Text", wording.Say("step-repeated", sent("ann").Text, 3)), wrong))
	g.Expect(Timeline{sent("bob"), wrong}.Digest()).To(HaveLen(2), "a bystander's balance is explained by what others were sent")
}
