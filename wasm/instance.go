package wasm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/treeling-mt/treeling/wasm/abi"
)

// An instance is one running copy of the module, spoken to as docs/abi.md says.
type instance struct {
	module    api.Module
	functions map[string]api.Function // kept, because each owns a stack
	printed   bytes.Buffer
	request   []byte
}

func (m *Module) start() (*instance, error) {
	in := &instance{functions: map[string]api.Function{}}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").WithStderr(&in.printed).WithSysNanotime()
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newMemory))
	var err error
	if in.module, err = m.runtime.InstantiateModule(ctx, m.code, config); err != nil {
		return nil, in.stopped(err)
	}
	version, err := in.enter("abi_version")
	if err == nil && version != abi.Version {
		err = fmt.Errorf("treeling.wasm has ABI version %d, not %d", version, abi.Version)
	}
	if err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

func (in *instance) close() {
	_ = in.module.Close(context.Background()) // it holds no files, so nothing can be lost
}

// supply writes a blob to the place where the module will use it.
func (in *instance) supply(name string, blob []byte) error {
	if err := in.send([]string{name}); err != nil {
		return err
	}
	return in.fill("blob", blob)
}

func (in *instance) call(name string, request ...string) ([]string, error) {
	if err := in.send(request); err != nil {
		return nil, err
	}
	address, err := in.enter(name)
	if err != nil {
		return nil, err
	}
	header, ok := in.module.Memory().Read(address, abi.HeaderSize)
	if !ok {
		return nil, errAddress
	}
	list, ok := in.module.Memory().Read(address+abi.HeaderSize, binary.LittleEndian.Uint32(header[4:]))
	if !ok {
		return nil, errAddress
	}
	reply, err := abi.Split(list)
	if err == nil && binary.LittleEndian.Uint32(header) != abi.OK {
		return nil, errors.New(strings.Join(reply, " "))
	}
	return reply, err
}

var errAddress = errors.New("treeling.wasm gave an address outside its memory")

func (in *instance) send(request []string) error {
	in.request = in.request[:0]
	for _, s := range request {
		in.request = abi.Append(in.request, s)
	}
	return in.fill("request", in.request)
}

// fill writes data to the room that the function reserve makes for it.
func (in *instance) fill(reserve string, data []byte) error {
	address, err := in.enter(reserve, uint64(len(data)))
	if err == nil && !in.module.Memory().Write(address, data) {
		return errAddress
	}
	return err
}

// enter runs an exported function. A trap closes the instance: it leaves Go's
// runtime in no state to be called again.
func (in *instance) enter(name string, arguments ...uint64) (uint32, error) {
	function := in.functions[name]
	if function == nil {
		if function = in.module.ExportedFunction(name); function == nil {
			return 0, fmt.Errorf("the module is not treeling.wasm: it does not export %s", name)
		}
		in.functions[name] = function
	}
	results, err := function.Call(context.Background(), arguments...)
	if err != nil {
		in.close()
		return 0, in.stopped(err)
	}
	return uint32(results[0]), nil
}

// stopped explains a trap. Go prints the cause of a panic, and then the stacks.
func (in *instance) stopped(trap error) error {
	cause, _, _ := strings.Cut(cmp.Or(in.printed.String(), trap.Error()), "\n")
	return errors.New("treeling.wasm stopped: " + cause)
}
