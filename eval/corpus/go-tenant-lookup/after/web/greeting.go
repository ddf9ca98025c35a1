package web

import "example.com/app/tenant"

func Greeting(directory *tenant.Directory, host string) string {
	owner, err := directory.Find(host)
	if err != nil {
		return "Welcome"
	}
	return "Welcome to " + owner.Name
}
