package agentapi

import (
	"cmp"
	"slices"

	"github.com/hookcert/hookcert/simulator"
)

const (
	maxPageSize = 100
	transferIn  = "TRANSFER_IN"
	transferOut = "TRANSFER_OUT"
)

func (s *Server) transfer(x *exchange) reply {
	wanted := &simulator.Order{
		ID: s.ids.ID(), No: x.name("agentOrderNo"), Partner: s.options.Partner,
		Direction: simulator.Out, AllOut: x.call.Path == TransferAllOutPath,
	}
	wanted.Partner.Environment = cmp.Or(x.environment(), simulator.Production)
	x.required("currency", simulator.Currency)
	if !wanted.AllOut {
		wanted.Direction = simulator.Direction(x.required("direction", string(simulator.In), string(simulator.Out)))
		wanted.Amount = x.amount()
	}
	u := s.findUser(x)
	if x.refused() {
		return nil
	}
	wanted.User = u.User

	o := s.orders[wanted.No]
	if o == nil {
		if s.chooseFault(x, u); x.fault.Call == Lose {
			return reply{}
		}
		if wanted.AllOut {
			wanted.Amount = s.balance(u, wanted.Partner.Environment)
		}
		o = s.commit(x, u, wanted)
	} else if field := difference(o.Order, wanted); field != "" {
		return x.refuse(ParameterInvalid, "agentOrderNo %q belongs to an order with another %s", o.No, field)
	}

	// The reply has no word for DEAD, whose result is as unknown as that of PROCESSING.
	if x.status = o.status; o.status == simulator.Dead || x.fault.StaleReply {
		x.status = simulator.Processing
	}
	answer := reply{"orderNo": o.No, "orderStatus": x.status, "agentUserId": u.AgentUserID, "platformUserId": u.PlatformUserID}
	if o.AllOut {
		x.call.Amount = simulator.FormatAmount(o.Amount)
		answer["amount"] = x.call.Amount
	}
	return x.echo(answer)
}

func (s *Server) chooseFault(x *exchange, u *user) {
	switch {
	case u.aimed != nil:
		x.fault, x.call.Fault, u.aimed = *u.aimed, u.aimed, nil
	case s.options.Unaimed != nil:
		if x.fault = s.options.Unaimed(); x.fault != (Fault{}) {
			x.call.Fault = new(x.fault)
		}
	}
}

// commit stores a new order and takes it as far as the call's fault lets it go.
func (s *Server) commit(x *exchange, u *user, wanted *simulator.Order) *order {
	covered := s.covers(u, wanted) && wanted.Amount.IsPositive()
	o := s.addOrder(u, wanted)
	if covered {
		s.advance(o, cmp.Or(x.fault.Outcome, simulator.Success))
	} else {
		s.advance(o, simulator.Failed)
		o.failReason = "insufficient balance"
	}
	x.call.MadeOrder, x.events = true, s.webhooks(o)
	return o
}

// difference names a parameter in which a resent transfer differs from the stored order.
func difference(stored, resent *simulator.Order) string {
	switch {
	case stored.Original != nil:
		return "kind: it is a reverse order"
	case stored.User != resent.User:
		return "user"
	case stored.Partner.Environment != resent.Partner.Environment:
		return "environment"
	case stored.AllOut != resent.AllOut:
		return "transfer mode"
	case stored.Direction != resent.Direction:
		return "direction"
	case !stored.AllOut && !stored.Amount.Equal(resent.Amount):
		return "amount"
	}
	return ""
}

func (s *Server) reverse(x *exchange) reply {
	reverseNo := x.name("reverseOrderNo")
	x.required("reverseReason")
	original := s.findOrder(x, "origOrderNo")
	if x.refused() {
		return nil
	}
	o := s.orders[reverseNo]
	switch {
	case o != nil && (o.Original == nil || o.Original.No != original.No):
		return x.refuse(ParameterInvalid, "reverseOrderNo %q belongs to another order", reverseNo)
	case o != nil:
	case original.Original != nil:
		return x.refuse(ParameterInvalid, "origOrderNo %q is a reverse order itself", original.No)
	case original.status != simulator.Success:
		return x.refuse(ParameterInvalid, "origOrderNo %q is %s; only a successful transfer can be reversed", original.No, original.status)
	default:
		o = s.commit(x, original.owner, original.Reversal(s.ids.ID(), reverseNo))
	}
	x.status = o.status
	return reply{"orderStatus": o.status}
}

// findOrder looks in the environment that the call names, or in both if it names none.
func (s *Server) findOrder(x *exchange, field string) *order {
	no, environment := x.name(field), x.environment()
	o := s.orders[no]
	if o == nil {
		x.refuse(OrderNotFound, "%s %q is not known", field, no)
	} else if environment != "" && environment != o.Partner.Environment {
		x.refuse(OrderNotFound, "%s %q is not known in environment %s; it was made in %s", field, no, environment, o.Partner.Environment)
	}
	return o
}

func (s *Server) queryOrder(x *exchange) reply {
	orderType := x.required("orderType", transferIn, transferOut)
	o := s.findOrder(x, "orderNo")
	switch {
	case x.refused():
		return nil
	// The sources do not say which type a reverse order has, so both find it.
	case o.Original == nil && orderType != o.orderType():
		return x.refuse(OrderNotFound, "orderNo %q is not known under orderType %s; it is a %s", o.No, orderType, o.orderType())
	}
	x.status = o.status
	answer := o.summary()
	answer["orderType"] = orderType
	return x.echo(answer)
}

func (s *Server) listOrders(x *exchange) reply {
	page, size := x.integer("page"), x.integer("pageSize")
	orderType, environment := x.optional("orderType", transferIn, transferOut), x.environment()
	status := simulator.Status(x.optional("status", "PROCESSING", "SUCCESS", "FAILED", "REVERSED", "DEAD"))
	start, end := x.moment("startTime"), x.moment("endTime")
	if page < 1 || size < 1 || size > maxPageSize {
		x.refuse(OutOfRange, "page starts at 1, and pageSize must be from 1 to %d", maxPageSize)
	}
	if x.refused() {
		return nil
	}
	var found []*order
	for _, o := range s.orders {
		if o.Original == nil && matches(orderType, o.orderType()) && matches(status, o.status) &&
			matches(environment, o.Partner.Environment) && !o.created.Before(start) && (end.IsZero() || o.created.Unix() <= end.Unix()) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *order) int { return b.position - a.position })
	total := int64(len(found))
	first := min(min(page-1, total)*size, total)
	summaries := []reply{}
	for _, o := range found[first:min(first+size, total)] {
		summaries = append(summaries, x.echo(o.summary()))
	}
	return reply{"total": total, "page": page, "pageSize": size, "orders": summaries}
}

func matches[T ~string](filter, value T) bool { return filter == "" || filter == value }

func (o *order) orderType() string { return "TRANSFER_" + string(o.Direction) }

func (o *order) summary() reply {
	return reply{
		"orderNo": o.No, "status": o.status, "direction": o.Direction, "transferMode": o.Mode(),
		"currency": simulator.Currency, "amount": simulator.FormatAmount(o.Amount),
		"agentUserId": o.User.AgentUserID, "platformUserId": o.User.PlatformUserID,
		"failReason": o.failReason, "createdAt": formatTime(o.created), "completedAt": formatTime(o.completed),
	}
}
