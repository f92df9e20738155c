package detect_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/detect"
)

func ExampleDetect() {
	fmt.Println(detect.Detect("¿Dónde está la estación de tren?")[0].Language)
	// Output: es
}
