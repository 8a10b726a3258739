package model

import "reflect"

// ListChoices returns the values of the Choices method of t, or nil if t has no such method.
func ListChoices(t reflect.Type) (choices []string) {
	if method := reflect.Zero(t).MethodByName("Choices"); method.IsValid() {
		for _, choice := range method.Call(nil)[0].Seq2() {
			choices = append(choices, choice.String())
		}
	}
	return choices
}
