package network

import (
	"math"
	"math/rand/v2"
	"slices"
)

// learningRate is that of the first steps. It falls in a line to zero.
const learningRate = 0.003

// A Plan says how to fit a network.
type Plan struct {
	Loss Loss
	// Evidence takes the examples' own odds out of a Logistic network, which leaves
	// a log-likelihood ratio, to be added to any prior.
	Evidence bool
	// Teachers is the number of networks that are fitted from different seeds. Their mean
	// is steadier than any one of them, and one last network learns to give it.
	Teachers int
	Epochs   int
	Batch    int     // Groups for each step.
	Decay    float32 // Pulls weights toward zero, by this multiple of the rate at each step.
	// Jitter is the most that each number is moved at random, in standard deviations,
	// whenever a teacher sees it. It keeps a network from memorising few, noisy labels.
	Jitter float32
}

// Fit trains a network by Adam with decoupled weight decay, and returns it with the
// loss of its last teacher. It uses up the examples. The same examples and plan
// always give the same network.
func Fit(examples *Examples, plan Plan) (net *Network, loss float64) {
	shift, scale := examples.standardise()
	random := rand.New(rand.NewPCG(1, 1))
	mean := make([]float32, examples.count)
	for range plan.Teachers {
		net, loss = descend(examples, plan, random, func(outputs []float32, g group) float64 { return plan.Loss(outputs, int(g.answer)) })
		var units activations
		for i := range mean {
			numbers, choices := examples.input(int32(i))
			mean[i] += net.forward(&units, numbers, choices) / float32(plan.Teachers)
		}
	}
	if plan.Teachers > 1 {
		for _, g := range examples.groups {
			toProbabilities(mean[g.first:][:g.count])
		}
		plan.Decay, plan.Jitter, plan.Epochs = plan.Decay/20, 0, plan.Epochs+2 // The teachers' answers have no noise to resist.
		net, _ = descend(examples, plan, random, func(outputs []float32, g group) float64 {
			toProbabilities(outputs)
			for i := range outputs {
				outputs[i] -= mean[int(g.first)+i]
			}
			return 0
		})
	}
	if _, bias := net.output(); plan.Evidence {
		*bias -= examples.logOdds()
	}
	net.absorb(shift, scale)
	return net, loss
}

// toProbabilities reads a single output as log-odds, and several as a choice.
func toProbabilities(outputs []float32) {
	if len(outputs) == 1 {
		outputs[0] = Sigmoid(outputs[0])
	} else {
		Softmax(outputs)
	}
}

// A judge is a Loss that knows the group's answer.
type judge func(outputs []float32, g group) float64

// descend fits one network, and returns it with its mean loss in the last epoch.
func descend(examples *Examples, plan Plan, random *rand.Rand, judge judge) (*Network, float64) {
	t := newTrainer(examples.shape, plan, random)
	t.narrow = examples.narrow
	groups := examples.groups
	steps := plan.Epochs * ((len(groups) + plan.Batch - 1) / plan.Batch)
	var loss, weight float64
	for range plan.Epochs {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		loss, weight = 0, 0
		for batch := range slices.Chunk(groups, plan.Batch) {
			t.transpose()
			for _, g := range batch {
				loss += float64(t.learn(examples, g, judge) * float64(g.weight))
				weight += float64(g.weight)
			}
			t.step(learningRate * min(float32(t.steps+1)/100, 1-float32(t.steps)/float32(steps)))
		}
	}
	return t.net, loss / weight
}

// narrowUnits is how many units a narrow choice reaches.
const narrowUnits = 3

type trainer struct {
	plan                          Plan
	net, gradient, mean, variance *Network
	// backward holds the second layer's weights transposed, after
	// a row of zeros, so that gather carries gradients back through them.
	backward [1 + Width]Row
	steps    int
	narrow   int
	units    []activations
	outputs  []float32
	random   *rand.Rand
	jitters  []float32 // Drawn once, and read from a random place for each group.
	jittered []float32
}

func newTrainer(shape Shape, plan Plan, random *rand.Rand) *trainer {
	blank := func() *Network { return &Network{shape, make([]Row, shape.Rows())} }
	t := &trainer{plan: plan, net: blank(), gradient: blank(), mean: blank(), variance: blank(), random: random}
	for i := 0; plan.Jitter > 0 && i < 1<<13; i++ {
		t.jitters = append(t.jitters, float32(random.Float32()-0.5)*2*plan.Jitter)
	}
	scramble := func(rows []Row) {
		limit := float32(math.Sqrt(3 / float64(max(len(rows), Width))))
		for i := range rows {
			for u := range rows[i] {
				rows[i][u] = float32(random.Float32()-0.5) * 2 * limit
			}
		}
	}
	scramble(t.net.first()[1:][:shape.Numbers])
	scramble(t.net.second()[1:])
	scramble(t.net.Weights[len(t.net.Weights)-2:][:1])
	return t
}

func (t *trainer) transpose() {
	for i, row := range t.net.second()[1:] {
		for u, w := range &row {
			t.backward[1+u][i] = w
		}
	}
}

// learn adds the gradient for one group and returns its loss.
func (t *trainer) learn(examples *Examples, g group, judge judge) float64 {
	t.units, t.outputs = slices.Grow(t.units[:0], int(g.count))[:g.count], t.outputs[:0]
	n := int(examples.shape.Numbers)
	numbers := t.jitter(examples.numbers[int(g.first)*n:][:int(g.count)*n])
	for i := range int(g.count) {
		_, choices := examples.input(g.first + int32(i))
		t.outputs = append(t.outputs, t.net.forward(&t.units[i], numbers[i*n:][:n], choices))
	}
	loss := judge(t.outputs, g)
	for i, slope := range t.outputs {
		// Most inputs are plainly wrong, and would change nothing.
		if slope *= g.weight; slope > 5e-4 || slope < -5e-4 {
			_, choices := examples.input(g.first + int32(i))
			t.propagate(slope, &t.units[i], numbers[i*n:][:n], choices)
		}
	}
	return loss
}

// jitter returns the numbers as the plan would have them seen, until its next call.
func (t *trainer) jitter(numbers []float32) []float32 {
	if t.jitters == nil {
		return numbers
	}
	t.jittered = append(t.jittered[:0], numbers...)
	for some := range slices.Chunk(t.jittered, len(t.jitters)/2) {
		for i, jitter := range t.jitters[t.random.IntN(len(t.jitters)/2):][:len(some)] {
			some[i] += jitter
		}
	}
	return t.jittered
}

func (t *trainer) propagate(slope float32, units *activations, numbers []float32, choices []uint16) {
	weights, _ := t.net.output()
	weightSlopes, biasSlope := t.gradient.output()
	*biasSlope += slope
	var second, first Row
	for u, value := range &units.second {
		weightSlopes[u] += float32(slope * value)
		second[u] = ifActive(value, slope*weights[u])
	}
	scatter(t.gradient.second(), &second, units.first[:], nil)
	gather(&first, t.backward[:], second[:], nil, -math.MaxFloat32)
	for u, value := range &units.first {
		first[u] = ifActive(value, first[u])
	}
	scatter(t.gradient.first(), &first, numbers, choices)
}

// ifActive returns slope if the rectified value is above zero, and zero if not.
// A branch here would be a coin toss.
func ifActive(value, slope float32) float32 {
	return math.Float32frombits(math.Float32bits(slope) & uint32(-int32(math.Float32bits(value))>>31))
}

// step moves the weights against the gradient and clears it.
func (t *trainer) step(rate float32) {
	t.steps++
	const meanRate, tiny = 0.1, 1e-12 // Tiny keeps the moments clear of slow subnormal numbers.
	varianceRate := max(1/float32(t.steps), 0.005)
	for r := range t.net.Weights {
		keep, units := 1-float32(rate*t.plan.Decay), Width
		if t.narrow > 0 && r > int(t.net.Numbers)+t.narrow && r < len(t.net.first()) {
			units = narrowUnits
		}
		w, m, v := &t.net.Weights[r], &t.mean.Weights[r], &t.variance.Weights[r]
		for u, g := range t.gradient.Weights[r][:units] {
			g += tiny
			m[u] += float32(meanRate * (g - m[u]))
			v[u] += float32(varianceRate * (float32(g*g) - v[u]))
			w[u] = float32(w[u]*keep) - rate*m[u]/(float32(math.Sqrt(float64(v[u])))+1e-3)
		}
	}
	clear(t.gradient.Weights)
}

// absorb changes the first layer to take numbers that are not standardised.
func (n *Network) absorb(shift, scale []float32) {
	rows := n.first()
	for j := range shift {
		for u := range Width {
			rows[1+j][u] *= scale[j]
			rows[0][u] -= float32(shift[j] * rows[1+j][u])
		}
	}
}
