; case split: every board has a case whose upper bound is at most the maximum claimed
(set-logic ALL)
(define-fun min ((a Int) (b Int)) Int (ite (<= a b) a b))
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (not (or (<= m (min m n)) (<= n (min m n)))))
(check-sat)
