; pigeonhole: there are no more cliques than the bound
(set-logic ALL)
(define-fun max ((a Int) (b Int)) Int (ite (>= a b) a b))
(declare-const m Int)
(declare-const n Int)
(assert (>= m 1))
(assert (>= n 1))
(assert (not (<= (max 0 (+ (- n 1) 1)) n)))
(check-sat)
