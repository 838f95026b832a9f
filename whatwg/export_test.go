package whatwg

const EndOfValidationErrors = endOfValidationErrors
