package network

// A Calibration corrects log-odds in a straight line, so that the probabilities
// that they give come true as often as they say.
type Calibration struct{ Slope, Offset float32 }

// Apply returns the corrected log-odds and its probability.
func (c Calibration) Apply(logOdds float32) (corrected, probability float32) {
	corrected = float32(c.Slope*logOdds) + c.Offset
	return corrected, Sigmoid(corrected)
}

// Calibrate fits a Calibration to the log-odds of events that did and did not come
// true, by Newton's method.
func Calibrate(came, failed []float32) Calibration {
	c := Calibration{}
	for range 20 {
		var g, h [3]float64 // Sums of the residual and of the variance, times 1, x and x².
		for outcome, logOdds := range [][]float32{failed, came} {
			for _, x := range logOdds {
				_, p := c.Apply(x)
				residual, variance := float32(outcome)-p, float32(p*(1-p))
				for power := range g {
					g[power], h[power] = g[power]+float64(residual), h[power]+float64(variance)
					residual, variance = float32(residual*x), float32(variance*x)
				}
			}
		}
		h[0], h[2] = h[0]+1, h[2]+1 // Keeps a step finite where the outcomes are all alike.
		determinant := float64(h[0]*h[2]) - float64(h[1]*h[1])
		c.Slope += float32((float64(h[0]*g[1]) - float64(h[1]*g[0])) / determinant)
		c.Offset += float32((float64(h[2]*g[0]) - float64(h[1]*g[1])) / determinant)
	}
	return c
}
