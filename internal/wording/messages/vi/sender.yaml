receiver-silent: "bên nhận ngừng phản hồi giữa lần chạy, và cứ như vậy trong %s: %s. Hãy xem log của nó, khởi động lại nó rồi chạy lại"
backlog: "Bên nhận xử lý request lần lượt, nên một lượt race đã để lại request tồn đọng, và lần chạy phải chờ xử lý hết. Thêm worker sẽ giúp một đợt sự kiện dồn dập không vượt quá timeout."
slowed-by-limit: "Giới hạn tốc độ đã chặn một số lần gửi, nên lần chạy phải chậm lại. Hãy truyền --rate để bắt đầu ở dưới giới hạn đó."
slowed-by-errors: "Nhiều lần gửi nhận 502, 503 hoặc 504, nên lần chạy phải chậm lại. Không phản hồi nào nêu lý do."
