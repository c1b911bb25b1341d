scenario-answer: "%s nhận kết quả %s, nhưng %s mong đợi %s"
