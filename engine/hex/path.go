package hex

import "container/heap"

// Pathfinder finds minimum-cost paths on a grid.
type Pathfinder struct {
	Layout Layout
	// Cost returns the cost of leaving a hex through a face, or false if the face is impassable.
	Cost func(from Hex, through Face) (int, bool)
	// MinStepCost is a lower bound on Cost, and must be at least 1.
	MinStepCost int
	// MaxVisited limits the search, because a grid may be unbounded. At the limit, the best path found is returned.
	MaxVisited int
}

// FindPath returns the exit face of each hex on the path, and whether a path was found. Ties resolve to the lowest
// face.
func (p Pathfinder) FindPath(from, to Hex) ([]Face, bool) {
	remaining, ok := p.computeCostsToGoal(to, from)
	if !ok {
		return nil, false
	}
	var path []Face
	for current := from; current != to; {
		for f := range Face(6) {
			next := p.Layout.GetNeighbor(current, f)
			remainingCost, reached := remaining[next]
			if cost, isPassable := p.Cost(current, f); reached && isPassable && cost+remainingCost == remaining[current] {
				path = append(path, f)
				current = next
				break
			}
		}
	}
	return path, true
}

// computeCostsToGoal runs A* from goal to start. It continues after reaching start, so that all tied paths have exact
// costs.
func (p Pathfinder) computeCostsToGoal(goal, start Hex) (map[Hex]int, bool) {
	costs := map[Hex]int{goal: 0}
	queue := &priorityQueue{{hex: goal}}
	for visitedCount := 0; queue.Len() > 0 && visitedCount < p.MaxVisited; {
		n := heap.Pop(queue).(searchNode)
		if best, found := costs[start]; found && n.estimate > best {
			break
		}
		if n.cost > costs[n.hex] {
			continue
		}
		visitedCount++
		for f := range Face(6) {
			previous := p.Layout.GetNeighbor(n.hex, f)
			knownCost, seen := costs[previous]
			if seen && knownCost <= n.cost+p.MinStepCost {
				continue
			}
			if stepCost, ok := p.Cost(previous, f.GetOpposite()); ok && (!seen || n.cost+stepCost < knownCost) {
				cost := n.cost + stepCost
				costs[previous] = cost
				heap.Push(queue, searchNode{previous, cost, cost + p.MinStepCost*p.Layout.GetDistance(previous, start)})
			}
		}
	}
	_, found := costs[start]
	return costs, found
}

type searchNode struct {
	hex            Hex
	cost, estimate int
}

type priorityQueue []searchNode

func (q priorityQueue) Len() int           { return len(q) }
func (q priorityQueue) Less(i, j int) bool { return q[i].estimate < q[j].estimate }
func (q priorityQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *priorityQueue) Push(n any)        { *q = append(*q, n.(searchNode)) }

func (q *priorityQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
