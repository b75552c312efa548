package language

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestClassesGoToThePackageThatTheTestUses(t *testing.T) {
	java := &Language{Extensions: []string{".java"}}
	for _, c := range []struct{ test, submitted, want string }{
		{"class T { Object c = new shop.Cart(); }", "package shop;", "shop."},
		{"class T { int n = edu.shop.Cart.size(); }", "", "edu.shop."},
		{"import Lab1.Cart;", "package hw;", "Lab1."},
		{"import static shop.Cart.*;", "", "shop."},
		{"import static shop.Cart.size;", "package shop;", "shop."},
		{"import java.util.*; import helpers.*; import org.json.*; import shop.*;", "", "shop."},
		{"import other.*; import shop.*;", "package shop;", "shop."},
		{"import org.junit.*; import helpers.*; import static other.Checks.*;", "package shop;", "tests."},
		{`class T { Outer.Cart c; String s = "shop.Cart"; } // import shop.Cart;`, "package shop;", "tests."},
	} {
		layout := Layout{Files: []problems.File{{Name: "Cart.java", Data: []byte(c.submitted + " public class Cart {}")}}}
		layout.moveToPackageOf(java, []problems.File{
			{Name: "T.java", Data: []byte("package tests; " + c.test)},
			{Name: "Helper.java", Data: []byte("package helpers; public class Helper {}")},
			{Name: "json.jar", Data: []byte("PK org/json/JSONObject.class")},
		})
		if got := scanJava(string(layout.Files[0].Data)).pkg; got != c.want {
			t.Errorf("with %q, %q became the package %q, want %q", c.test, c.submitted, got, c.want)
		}
	}
}
