; case split: every board has a case whose upper bound is at most the maximum claimed
(set-logic ALL)
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (and (= m n) (>= n 2)))
(assert (not (or (and (= (mod m 2) 0) (= (mod n 2) 0) (<= (- (+ m n) 2) (- (* 2 n) 2))) (and (= m n) (= (mod n 2) 1) (>= n 3) (<= (- (+ m n) 2) (- (* 2 n) 2))))))
(check-sat)
