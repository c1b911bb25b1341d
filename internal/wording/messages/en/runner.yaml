effects-to-confirm: "the events were sent, but their effects cannot be read: the partner must confirm the balances"
