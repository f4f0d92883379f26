; counting: the span's size is the count
(set-logic ALL)
(define-fun max ((a Int) (b Int)) Int (ite (>= a b) a b))
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (not (= (max 0 (+ (- (+ m n) 2) 1)) (- (+ m n) 1))))
(check-sat)
