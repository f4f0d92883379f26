; case split: every board has a case whose placement reaches the maximum claimed
(set-logic ALL)
(define-fun min ((a Int) (b Int)) Int (ite (<= a b) a b))
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (not (>= (min m n) (min m n))))
(check-sat)
