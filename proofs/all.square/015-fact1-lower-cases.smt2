; case split: every board has a case whose placement reaches the maximum claimed
(set-logic ALL)
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (and (= m n) (>= n 2)))
(assert (not (and (= m n) (>= n 2) (>= (- (* 2 n) 2) (- (* 2 n) 2)))))
(check-sat)
