package discordtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Spec is Discord's OpenAPI description, compiled. Load it once: any number of fake servers can share it.
type Spec struct {
	bodies map[Route]*jsonschema.Schema
	// callbacks holds the branches of the callback's union, whose errors are far shorter than the union's.
	callbacks map[ResponseType]*jsonschema.Schema
}

// NewSpecLoader returns a function that gives tests the description at path, compiled once, or nil if there is none.
func NewSpecLoader(path string) func(testing.TB) *Spec {
	load := sync.OnceValues(func() (*Spec, error) { return loadSpec(path) })
	return func(t testing.TB) *Spec {
		t.Helper()
		spec, err := load()
		if errors.Is(err, fs.ErrNotExist) {
			t.Log("not validating against Discord's OpenAPI description, which is absent")
		} else if err != nil {
			t.Fatal(err)
		}
		return spec
	}
}

func loadSpec(path string) (*Spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource("urn:discord", document); err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	spec := &Spec{bodies: map[Route]*jsonschema.Schema{}, callbacks: map[ResponseType]*jsonschema.Schema{}}
	for _, route := range []Route{FollowUp, EditReply, PostMessage, EditMessage, PutCommands, PutGuildCommands} {
		method, path, _ := strings.Cut(string(route), " ")
		pointer := "/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + strings.ToLower(method)
		spec.bodies[route], err = compiler.Compile("urn:discord#" + pointer + "/requestBody/content/application~1json/schema")
		if err != nil {
			return nil, err
		}
	}
	for response, name := range map[ResponseType]string{
		Replied: "CreateMessageInteraction", Deferred: "CreateMessageInteraction",
		DeferredUpdate: "UpdateMessageInteraction", Updated: "UpdateMessageInteraction",
		AutocompleteResult: "ApplicationCommandAutocomplete", OpenedModal: "ModalInteraction",
	} {
		spec.callbacks[response], err = compiler.Compile("urn:discord#/components/schemas/" + name + "CallbackRequest")
		if err != nil {
			return nil, err
		}
	}
	return spec, nil
}

func (s *Spec) validatePayload(route Route, payload []byte) error {
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err != nil {
		return err
	}
	schema := s.bodies[route]
	switch route {
	case Callback:
		var callback struct{ Type ResponseType }
		if err := json.Unmarshal(payload, &callback); err != nil {
			return err
		}
		schema = s.callbacks[callback.Type]
	case PutCommands, PutGuildCommands:
		convertPermissionsToNumbers(body)
	}
	if schema == nil {
		return fmt.Errorf("no schema describes %s", payload)
	}
	return schema.Validate(body)
}

// convertPermissionsToNumbers works around the OpenAPI description, which requires an integer where Discord documents a
// string.
func convertPermissionsToNumbers(body any) {
	commands, _ := body.([]any)
	for _, command := range commands {
		fields, _ := command.(object)
		if bits, ok := fields["default_member_permissions"].(string); ok {
			fields["default_member_permissions"] = json.Number(bits)
		}
	}
}
