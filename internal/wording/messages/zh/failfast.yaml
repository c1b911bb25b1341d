progress.failed: "%s；未通过：%s"
progress.failed-many: "%s；未通过：%s 及另外 %d 项"
failed-fast: "%s 未通过，--fail-fast 已中止本次运行。去掉该选项再运行，即可判定其余检查项。"
progress.checking: "正在运行检查项"
