package lab

import "github.com/treeling-mt/treeling/lab/workbench"

type workbenchRequest struct {
	Example string
	Values  workbench.Values
}

func init() {
	handle("workbench.examples", func(*Call, struct{}) ([]workbench.Example, error) { return workbench.Examples(), nil })
	handle("workbench.work", func(_ *Call, r workbenchRequest) (*workbench.Sheet, error) {
		return workbench.Work(r.Example, r.Values)
	})
}
