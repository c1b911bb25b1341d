effects-to-confirm: "các sự kiện đã được gửi, nhưng không đọc được tác động của chúng: đối tác phải xác nhận số dư"
