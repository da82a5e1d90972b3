module heal

go 1.18
