; case split: every board has a case whose upper bound is at most the maximum claimed
(set-logic ALL)
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (or (> m 1) (> n 1)))
(assert (not (or (and (= (mod m 2) 0) (= (mod n 2) 0) (<= (- (+ m n) 2) (ite (or (and (= (mod m 2) 0) (= (mod n 2) 0)) (= m n)) (- (+ m n) 2) (- (+ m n) 1)))) (and (= (mod (+ m n) 2) 1) (<= (- (+ m n) 1) (ite (or (and (= (mod m 2) 0) (= (mod n 2) 0)) (= m n)) (- (+ m n) 2) (- (+ m n) 1)))) (and (= (mod m 2) 1) (= (mod n 2) 1) (<= (- (+ m n) 1) (ite (or (and (= (mod m 2) 0) (= (mod n 2) 0)) (= m n)) (- (+ m n) 2) (- (+ m n) 1)))) (and (= m n) (= (mod n 2) 1) (>= n 3) (<= (- (+ m n) 2) (ite (or (and (= (mod m 2) 0) (= (mod n 2) 0)) (= m n)) (- (+ m n) 2) (- (+ m n) 1)))))))
(check-sat)
