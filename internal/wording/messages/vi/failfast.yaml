progress.failed: "%s; không đạt: %s"
progress.failed-many: "%s; không đạt: %s và %d mục khác"
failed-fast: "--fail-fast đã dừng lần chạy khi %s không đạt. Hãy chạy không có tùy chọn này để đánh giá các mục kiểm tra còn lại."
progress.checking: "Đang chạy các mục kiểm tra"
