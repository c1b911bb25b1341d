effects-to-confirm: "事件已发送，但无法读取其效果：须由合作方确认余额"
