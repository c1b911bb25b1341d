scenario-answer: "%s 得到的结果是 %s，但 %s 预期为 %s"
