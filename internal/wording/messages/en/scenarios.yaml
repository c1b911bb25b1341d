scenario-answer: "%s got %s, but %s expects %s"
