package api

var sourceCodes = codes{}
