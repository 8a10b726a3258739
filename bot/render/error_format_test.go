package render

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"trackless/engine/model"
)

func isErrorCode(t types.Type) bool {
	return t != nil && t.String() == "trackless/engine/model.ErrorCode"
}

func getErrorCode(c *types.Const) model.ErrorCode {
	return model.ErrorCode(constant.StringVal(c.Val()))
}

func TestEachErrorCodeHasFormat(t *testing.T) {
	names := map[model.ErrorCode]string{}
	for _, pkg := range getPackages(t) {
		for _, object := range pkg.TypesInfo.Defs {
			declaration, isConst := object.(*types.Const)
			if !isConst || !isErrorCode(object.Type()) {
				continue
			}
			code := getErrorCode(declaration)
			if getErrorFormat(code) == "" {
				t.Errorf("%s has no format", object.Name())
			}
			if names[code] != "" {
				t.Errorf("%s and %s have the same value, %q", names[code], object.Name(), code)
			}
			names[code] = object.Name()
		}
	}
	if names[model.ErrWrongSkill] == "" {
		t.Error("the declaration of ErrWrongSkill was not found")
	}
}

// errorSite is an expression that makes an error from a constant or a variable of type model.ErrorCode.
type errorSite struct {
	position token.Position
	code     types.Object
	// args has a value of the same kind as each argument.
	args []any
}

// errorSiteIndex collects a module's errorSites.
type errorSiteIndex struct {
	sites []errorSite
	// sources maps a parameter or a variable to the constants and variables that are assigned to it.
	sources map[types.Object][]types.Object
}

// getCodeObject returns the constant or variable of type model.ErrorCode that expression names, or nil.
func getCodeObject(info *types.Info, expression ast.Expr) types.Object {
	if selector, ok := expression.(*ast.SelectorExpr); ok {
		expression = selector.Sel
	}
	if name, ok := expression.(*ast.Ident); ok && isErrorCode(info.TypeOf(name)) {
		return info.ObjectOf(name)
	}
	return nil
}

// buildSampleValue returns a value that accepts the same verbs as a value of type t.
func buildSampleValue(t types.Type) any {
	methods := types.NewMethodSet(t)
	basic, isBasic := t.Underlying().(*types.Basic)
	switch {
	case methods.Lookup(nil, "String") != nil, methods.Lookup(nil, "Error") != nil:
		return "text"
	case isBasic && basic.Info()&types.IsString != 0:
		return "text"
	case isBasic && basic.Info()&types.IsInteger != 0:
		return 1
	default:
		return struct{ number float64 }{}
	}
}

// addAssignment records that value is assigned to target, which is nil for a function's result.
func (index *errorSiteIndex) addAssignment(pkg *packages.Package, target types.Object, value ast.Expr) {
	switch code := getCodeObject(pkg.TypesInfo, value); {
	case code == nil:
	case target != nil && isErrorCode(target.Type()):
		index.sources[target] = append(index.sources[target], code)
	default:
		index.sites = append(index.sites, errorSite{position: pkg.Fset.Position(value.Pos()), code: code})
	}
}

func (index *errorSiteIndex) addCall(pkg *packages.Package, call *ast.CallExpr) {
	callee := typeutil.StaticCallee(pkg.TypesInfo, call)
	switch {
	case callee == nil || callee.FullName() == "errors.Is":
	case callee.FullName() == "(trackless/engine/model.ErrorCode).With" && !call.Ellipsis.IsValid():
		receiver := call.Fun.(*ast.SelectorExpr).X
		site := errorSite{position: pkg.Fset.Position(call.Pos()), code: getCodeObject(pkg.TypesInfo, receiver)}
		for _, arg := range call.Args {
			site.args = append(site.args, buildSampleValue(pkg.TypesInfo.TypeOf(arg)))
		}
		index.sites = append(index.sites, site)
	default:
		parameters := callee.Origin().Signature().Params()
		for i, arg := range call.Args {
			index.addAssignment(pkg, parameters.At(min(i, parameters.Len()-1)), arg)
		}
	}
}

func (index *errorSiteIndex) addFile(pkg *packages.Package, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			index.addCall(pkg, node)
		case *ast.ReturnStmt:
			for _, result := range node.Results {
				index.addAssignment(pkg, nil, result)
			}
		case *ast.AssignStmt:
			for i, value := range node.Rhs {
				index.addAssignment(pkg, getCodeObject(pkg.TypesInfo, node.Lhs[i]), value)
			}
		}
	}
}

// listCodes returns the values that object can have.
func (index *errorSiteIndex) listCodes(object types.Object) (codes []model.ErrorCode) {
	if declaration, isConst := object.(*types.Const); isConst {
		return []model.ErrorCode{getErrorCode(declaration)}
	}
	for _, source := range index.sources[object] {
		codes = append(codes, index.listCodes(source)...)
	}
	return codes
}

func TestErrorFormatsMatchArguments(t *testing.T) {
	index := errorSiteIndex{sources: map[types.Object][]types.Object{}}
	for _, pkg := range getPackages(t) {
		for _, file := range pkg.Syntax {
			index.addFile(pkg, file)
		}
	}
	isChecked := map[model.ErrorCode]bool{}
	for _, site := range index.sites {
		codes := index.listCodes(site.code)
		if codes == nil && site.args != nil {
			t.Errorf("%s: the receiver of With cannot be traced to a constant", site.position)
		}
		for _, code := range codes {
			isChecked[code] = true
			if text := FormatMarkdown(getErrorFormat(code), site.args...); strings.Contains(text, "%!") {
				t.Errorf("%s: the arguments do not match the format of %s: %s", site.position, code, text)
			}
		}
	}
	// These are returned without arguments, called directly, and passed through two parameters.
	for _, code := range []model.ErrorCode{model.ErrMemberBusy, model.ErrWrongSkill, model.ErrLocationNotKnown} {
		if !isChecked[code] {
			t.Errorf("no use of %s was found", code)
		}
	}
}
