package sheets

import (
	"bytes"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/unicode/norm"

	"github.com/hookcert/hookcert/internal/csvfile"
	"github.com/hookcert/hookcert/internal/wording"
)

func TestEachLanguagesHeadersReadBack(t *testing.T) {
	columns := strings.Fields("agentUserId platformUserId orderNo direction amount reverseOrderNo transferMode currency environment " +
		"balanceNeeded openingBalance openingHeld openingWarnings keptFor note balance held warnings state")
	cells := map[string]string{}
	for _, column := range columns {
		cells[column] = "the " + column
	}
	form := Form{Columns: columns, Rows: []map[string]string{cells}, Instructions: []wording.Message{wording.Say("sheet-wait")}}
	for _, language := range wording.Languages() {
		for _, name := range []string{"a.csv", "a.xlsx"} {
			g, saved := NewWithT(t), &bytes.Buffer{}
			g.Expect(form.Table(language).Write(saved, name)).To(Succeed())
			rows, _, err := InEveryLanguage(csvfile.Layout{Needed: columns})().Read(saved)
			g.Expect(err).NotTo(HaveOccurred(), "%s", language)
			g.Expect(rows).To(HaveExactElements(HaveField("Cells", cells)), "%s", language)
		}
	}
}

func TestTranslatedHeadersMayBeMixedAndRetyped(t *testing.T) {
	g, names := NewWithT(t), map[string][]string{"orderNo": {"订单号", "Số lệnh"}, "amount": {"金额（USDT）", "Số tiền"}}
	layout := withAliases(csvfile.Layout{Needed: []string{"orderNo", "amount"}}, func(column string) []string { return names[column] })
	for _, header := range []string{"订单号,金额", norm.NFD.String("SỐ LỆNH,số tiền"), "订单号 *,Amount"} {
		rows, _, err := layout.Read(strings.NewReader(header + "\nT-1,10\n"))
		g.Expect(err).NotTo(HaveOccurred(), header)
		g.Expect(rows).To(HaveExactElements(HaveField("Cells", map[string]string{"orderNo": "T-1", "amount": "10"})))
	}
}
